"""Pages and forms. They read through `records` and write through `services`."""
