"""Views, by audience. Each finds and checks, validates, acts, and renders."""
