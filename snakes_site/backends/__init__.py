"""Django's and Channels' backends, adapted. Each is imported only if the settings name it."""
