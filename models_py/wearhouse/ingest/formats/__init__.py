"""Read tables from files as people save them, or say where a file is at fault."""
