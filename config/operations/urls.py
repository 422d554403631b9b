from django.urls import path

from config.operations import views

urlpatterns = [path("health", views.health, name="health")]
