"""The URLs that open the portal. Add them with `include("hookwell.django.urls")`."""

from django.urls import path

from hookwell.django.views import portal

app_name = "hookwell"
# The fixed "account/" prefix keeps these from hiding a project's routes, such as webhooks/stripe/.
urlpatterns = [
    path("", portal, name="portal"),
    path("account/<account>/", portal, name="portal"),
    path("account/<account>/<webhook>/", portal, name="portal"),
]
