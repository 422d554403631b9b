from django.contrib.auth import views as auth
from django.urls import path

from core.accounts import account, sign_on, views
from core.accounts.passwords import password_view

SET_PASSWORD = "accounts/set_password.html"
PASSWORD_SET = "accounts/password_set.html"

change = auth.PasswordChangeView.as_view(template_name=SET_PASSWORD)
changed = auth.PasswordChangeDoneView.as_view(template_name=PASSWORD_SET)
reset_sent = auth.PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html")
reset = auth.PasswordResetConfirmView.as_view(template_name=SET_PASSWORD)
reset_done = auth.PasswordResetCompleteView.as_view(template_name=PASSWORD_SET)

urlpatterns = [
    path("sign-in/", views.SignInView.as_view(), name="login"),
    path("sign-in/link/<int:user_id>/<token>/", views.sign_in_by_link, name="sign-in-link"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("sign-on/", sign_on.start, name="sign-on"),
    path("sign-on/return/", sign_on.finish, name="sign-on-return"),
    path("join/<str:token>/", views.join, name="join"),
    path("join/<str:token>/sign-on/", sign_on.join, name="sign-on-join"),
    path("inbox/", views.inbox, name="inbox"),
    path("account/", account.page, name="account"),
    path("account/sign-on/", sign_on.connect, name="sign-on-connect"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke, name="revoke-token"),
    path("password/", password_view(change), name="password_change"),
    path("password/done/", password_view(changed), name="password_change_done"),
    path("password/forgot/", password_view(views.forgot_password), name="password_reset"),
    path("password/forgot/sent/", password_view(reset_sent), name="password_reset_done"),
    path("password/reset/<uidb64>/<token>/", password_view(reset), name="password_reset_confirm"),
    path("password/reset/done/", password_view(reset_done), name="password_reset_complete"),
]
