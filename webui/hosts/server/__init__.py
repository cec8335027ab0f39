"""The app on a computer: threads, sockets, event streams, the key and addresses."""
