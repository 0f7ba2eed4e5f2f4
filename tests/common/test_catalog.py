def test_the_catalog_of_a_language_with_a_region_is_cached_for_good(client, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("pt-br", "Português")]
    for language in ("es", "pt-br"):
        assert "immutable" in client.get(f"/catalog.js?{language}-0123abcd")["Cache-Control"]
    for query in ("pt-br", "es", "es-", "de-0123abcd"):
        assert "no-store" in client.get(f"/catalog.js?{query}")["Cache-Control"]
