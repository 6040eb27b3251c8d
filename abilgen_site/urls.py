from django.urls import include, path

from characters.views import errors

urlpatterns = [path("", include("characters.urls"))]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
