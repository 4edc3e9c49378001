"""Each API's way of writing a request and streaming an answer."""
