/* A TCP relay on loopback that delays the server's replies, as a distant server's would be.
 *
 * Usage: relay PORT SERVER_PORT
 *
 * Each line of the standard input sets the delay, in microseconds, and is echoed once it applies.
 * The whole round trip is added in one direction, which needs one timer instead of two.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#define SECOND 1000000000L

struct link { int client, server; };
struct chunk { struct chunk *next; long due; ssize_t size; char bytes[]; };

static _Atomic long delay; /* in nanoseconds */
static int listener, server_port;

static long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static int new_socket(void) {
    int one = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    setsockopt(one, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on); /* accepted sockets inherit it */
    return one;
}

static void *pass_requests(void *argument) {
    struct link *link = argument;
    char bytes[1 << 16];
    ssize_t size;
    while ((size = read(link->client, bytes, sizeof bytes)) > 0)
        send(link->server, bytes, size, MSG_NOSIGNAL);
    shutdown(link->server, SHUT_WR);
    return NULL;
}

/* Keeps reading while earlier chunks wait, so that their delays overlap instead of adding up. */
static void pass_replies(struct link *link) {
    struct pollfd server = {link->server, POLLIN, 0};
    struct chunk *first = NULL, *last = NULL;
    char bytes[1 << 16];
    while (first || server.fd >= 0) {
        long left = first ? first->due - now() : 0;
        if (first && left <= 0) {
            struct chunk *sent = first;
            send(link->client, sent->bytes, sent->size, MSG_NOSIGNAL);
            first = sent->next;
            free(sent);
            continue;
        }
        struct timespec timeout = {left / SECOND, left % SECOND};
        if (first && ppoll(&server, 1, &timeout, NULL) <= 0) continue;
        ssize_t size = read(server.fd, bytes, sizeof bytes);
        if (size <= 0) {
            server.fd = -1;
            continue;
        }
        struct chunk *chunk = malloc(sizeof *chunk + size);
        *chunk = (struct chunk){NULL, now() + delay, size};
        memcpy(chunk->bytes, bytes, size);
        *(first ? &last->next : &first) = chunk;
        last = chunk;
    }
}

static void *serve(void *client) {
    struct link link = {(long)client, new_socket()};
    struct sockaddr_in address = loopback(server_port);
    pthread_t requests;
    if (!connect(link.server, (struct sockaddr *)&address, sizeof address) &&
        !pthread_create(&requests, NULL, pass_requests, &link)) {
        pass_replies(&link);
        shutdown(link.client, SHUT_RDWR);
        pthread_join(requests, NULL);
    }
    close(link.client);
    close(link.server);
    return NULL;
}

static void *accept_all(void *unused) {
    pthread_t thread;
    long client;
    while ((client = accept(listener, NULL, NULL)) >= 0 &&
           !pthread_create(&thread, NULL, serve, (void *)client))
        pthread_detach(thread);
    perror("relay");
    exit(1);
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    struct sockaddr_in address = loopback(atoi(arguments[1]));
    server_port = atoi(arguments[2]);
    prctl(PR_SET_TIMERSLACK, 1); /* or each timer could be 50 microseconds late */
    listener = new_socket();
    pthread_t accepting;
    if (bind(listener, (struct sockaddr *)&address, sizeof address) || listen(listener, 128) ||
        pthread_create(&accepting, NULL, accept_all, NULL)) {
        perror("relay");
        return 1;
    }
    for (long microseconds; scanf("%ld", &microseconds) == 1; fflush(stdout)) {
        delay = 1000 * microseconds;
        printf("%ld\n", microseconds);
    }
    return 0;
}
