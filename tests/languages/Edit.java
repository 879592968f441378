import org.openapitools.client.ApiClient;
import org.openapitools.client.api.EventsApi;
import org.openapitools.client.api.WebhooksApi;
import org.openapitools.client.model.Trial;
import org.openapitools.client.model.WebhookChanges;
import org.openapitools.jackson.nullable.JsonNullable;

/** Sets one option of a webhook, and prints it, an event's delivery and whether the event matches. */
public class Edit {
    public static void main(String[] arguments) throws Exception {
        var client = new ApiClient();
        client.updateBaseUri(System.getenv("HOOKWELL_URL"));
        client.setRequestInterceptor(
            request -> request.header("Authorization", "Bearer " + System.getenv("HOOKWELL_API_KEY")));
        var changes = new WebhookChanges().rateLimit(1234.56789);
        var webhooks = new WebhooksApi(client);
        var webhook = webhooks.editWebhook(arguments[0], changes).getData();
        var event = new EventsApi(client).getEvent("acme", arguments[1]).getData();
        var trial = new Trial().eventId(arguments[1]);
        trial.setData_JsonNullable(JsonNullable.undefined());
        System.out.println(webhook.getRateLimit());
        System.out.println(event.getOutcomes().get(0).getDeliveryId());
        System.out.println(webhooks.previewWebhook(arguments[0], trial).getData().getMatches());
    }
}
