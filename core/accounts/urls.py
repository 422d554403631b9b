from django.contrib.auth import views as auth
from django.urls import path

from core.accounts import views

SET_PASSWORD = "accounts/set_password.html"
PASSWORD_SET = "accounts/password_set.html"

urlpatterns = [
    path("sign-in/", views.SignInView.as_view(), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("join/<str:token>/", views.join, name="join"),
    path("inbox/", views.inbox, name="inbox"),
    path("password/", auth.PasswordChangeView.as_view(template_name=SET_PASSWORD), name="password_change"),
    path(
        "password/done/", auth.PasswordChangeDoneView.as_view(template_name=PASSWORD_SET), name="password_change_done"
    ),
    path("password/forgot/", views.forgot_password, name="password_reset"),
    path(
        "password/forgot/sent/",
        auth.PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html"),
        name="password_reset_done",
    ),
    path(
        "password/reset/<uidb64>/<token>/",
        auth.PasswordResetConfirmView.as_view(template_name=SET_PASSWORD),
        name="password_reset_confirm",
    ),
    path(
        "password/reset/done/",
        auth.PasswordResetCompleteView.as_view(template_name=PASSWORD_SET),
        name="password_reset_complete",
    ),
]
