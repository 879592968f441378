/** Returns a UUIDv7. Ids in time order are stored next to each other in the server's index. */
export function newEventId(): string {
  const time = Date.now().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${crypto.randomUUID().slice(15)}`;
}
