from django.urls import path

from hookwell.django.views import portal

app_name = "hookwell"
# With a fixed first part, these do not hide a project's own routes, such as webhooks/stripe/.
urlpatterns = [
    path("", portal, name="portal"),
    path("account/<account>/", portal, name="portal"),
    path("account/<account>/<webhook>/", portal, name="portal"),
]
