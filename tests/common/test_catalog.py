def test_the_catalog_of_a_language_with_a_region_is_cached_for_good(client, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("de-at", "Deutsch")]
    for language in ("es", "de-at"):
        assert "immutable" in client.get(f"/catalog.js?{language}-0123abcd")["Cache-Control"]
    for query in ("de-at", "es", "es-", "de-0123abcd"):
        assert "no-store" in client.get(f"/catalog.js?{query}")["Cache-Control"]
