// Sets one option of a webhook, and prints it, an event's delivery and whether the event matches.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"

	"example/hookwell"
)

func main() {
	authorize := func(_ context.Context, request *http.Request) error {
		request.Header.Set("Authorization", "Bearer "+os.Getenv("HOOKWELL_API_KEY"))
		return nil
	}
	ctx, rate := context.Background(), 1234.56789
	client := must(hookwell.NewClientWithResponses(os.Getenv("HOOKWELL_URL"), hookwell.WithRequestEditorFn(authorize)))
	edited := must(client.EditWebhookWithResponse(ctx, os.Args[1], hookwell.WebhookChanges{RateLimit: &rate}))
	event := must(client.GetEventWithResponse(ctx, "acme", os.Args[2]))
	preview := must(client.PreviewWebhookWithResponse(ctx, os.Args[1], hookwell.Trial{EventId: &os.Args[2]}))
	fmt.Println(*edited.JSON200.Data.RateLimit, *event.JSON200.Data.Outcomes[0].DeliveryId, preview.JSON200.Data.Matches)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
