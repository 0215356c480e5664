# Remakes the gallery. From the repository's root: make -B -C docs/gallery
EXPORT = PYTHONPATH=../.. python -m svmviz export $< -o $@

all: soft.svg panel.svg grey.svg hulls.svg sweep.gif three.md

soft.svg: soft.json
	$(EXPORT) --show alphas slack width
panel.svg: moons.json
	$(EXPORT) --panel gamma 0.1 1 10
grey.svg: moons.json
	$(EXPORT) --size column --grey
hulls.svg: hulls.json
	$(EXPORT) --size column --show numbers
sweep.gif: soft.json
	$(EXPORT) --sweep C 0.01 100 --size column --frames 13
three.md: three.json
	$(EXPORT)
