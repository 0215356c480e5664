"""One folder a lesson. Its words and steps are in pages/NAME.md."""
