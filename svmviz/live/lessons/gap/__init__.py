"""The gap page: what the user holds, the gestures that change it, and the views of it."""
