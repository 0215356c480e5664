"""The model that the flags ask for."""

from argparse import Namespace

from msgspec.structs import replace

from svmviz.hosts.cli.flags import MODEL_FLAGS
from svmviz.hosts.cli.output import note
from svmviz.model.forms import FORMS
from svmviz.model.limits import InputError
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Model, Scene, implied_form
from svmviz.model.text import typed_number


def with_flags(scene: Scene, args: Namespace) -> Scene:
    """The scene with its model changed."""
    model = model_under(scene.model, args)
    if model.is_classifier and scene.n and not scene.model.is_classifier:
        raise InputError(f"The {model.form} form needs labels, and this {scene.model.form} scene has none.")
    if scene.model.is_classifier and not model.is_classifier:
        note(f"The {model.form} form has no classes, so the scene's labels are not used as such.")
        scene = scene.converted(form=model.form)
    return replace(scene, model=model)


def model_under(model: Model, args: Namespace) -> Model:
    """The model under the flags. One that would do nothing is a mistake, and is refused."""
    changes = {name: value for name in MODEL_FLAGS if (value := getattr(args, name)) is not None}
    changes |= {name: typed_number(changes[name]) for name in PARAMETERS if name in changes}
    of_forms = {name for form in FORMS.values() for name in form.parameters if name in changes}
    if of_forms <= set(model.definition.parameters):
        changes.setdefault("form", model.form)
    model = model.changed(**implied_form(changes))
    is_used = {name: name in model.parameters for name in PARAMETERS}
    is_used |= {"map": model.kernel.has_map, "offset": model.definition.takes_offset}
    if unused := [name for name in changes if not is_used.get(name, True)]:
        described = f"the {model.form} form with the {model.kernel.name} kernel"
        raise InputError(f"--{unused[0]} has no part in {described}. Set --form or --kernel to match.")
    return model
