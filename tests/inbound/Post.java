import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;

/** Posts a file with the client's defaults. Arguments: the URL, the file, and headers in pairs. */
public class Post {
    public static void main(String[] arguments) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(arguments[0]))
            .POST(HttpRequest.BodyPublishers.ofFile(Path.of(arguments[1])));
        for (int index = 2; index < arguments.length; index += 2) {
            request.header(arguments[index], arguments[index + 1]);
        }
        var answer = HttpClient.newHttpClient()
            .send(request.build(), HttpResponse.BodyHandlers.ofString());
        System.out.print(answer.body() + "\n" + answer.statusCode());
    }
}
