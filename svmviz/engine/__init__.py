"""From a state and an event to the next frame. It is handed its pages, and knows no lesson and no host."""
