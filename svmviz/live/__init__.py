"""Pages as pure functions from state to frame, and the edits that gestures make."""
