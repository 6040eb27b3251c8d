"""A page names the stylesheets and scripts that it needs, and gets no others."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def stylesheets(names: str) -> SafeString:
    addresses = ([static(f"css/{name}.css")] for name in names.split())

    return format_html_join("\n", '<link rel="stylesheet" href="{}">', addresses)


@register.simple_tag
def scripts(names: str) -> SafeString:
    addresses = ([static(f"js/{name}.js")] for name in names.split())

    return format_html_join("\n", '<script type="module" src="{}"></script>', addresses)
