import json
import os

import django

SECRET_KEY = "for-tests-only"
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "hookwell.django",
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
USE_TZ = True
TIME_ZONE = "Asia/Tokyo"

_given = json.loads(os.environ["SETTINGS"])
for _database in _given["DATABASES"].values():
    if "sqlite" in _database["ENGINE"] and django.VERSION >= (5, 1):
        _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE"}
globals().update(_given)
