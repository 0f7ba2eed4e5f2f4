"""Our adaptations of Django's and Channels' backends. The settings choose which are used."""
