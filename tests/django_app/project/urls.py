from django.http import HttpResponse
from django.urls import include, path

urlpatterns = [
    path("webhooks/", include("hookwell.django.urls")),
    path("webhooks/payments/", lambda request: HttpResponse("the project's own")),
]
