"""The scenes of the lessons' steps. The tests check every claim made of them."""
