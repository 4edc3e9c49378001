"""What each step of the method is asked."""

SYSTEM = """\
You are one step of a pipeline that turns a sentence into an animated Blender scene, from parametric recipes. Do only \
your step. Answer with one JSON object and nothing else."""

SELECT = """\
Name the one thing that moves, deforms or is the centre of the action, as a singular noun. If only light or weather \
changes, there is none. These have a recipe, so use one of their names if it will do:
{catalogue}

Answer as {{"reason": a sentence, "key_obj": the noun or null}}"""

FILL = """\
Set this recipe's parameters so that it makes the {subject} that the prompt describes, at real size.
{sheet}

Answer as {{"parameters": {{NAME: value}}}}"""

WRITE_OBJECT = """\
No recipe makes a {subject}. Write a bpy script that does, for Blender {version}: one root object with materials, at \
real size, standing on z = 0 at the origin, with obj["role"] = "subject". Add no camera, light or ground.

Answer as {{"script": the Python}}"""

OBJECT_CRITIC = """\
The picture shows the {subject} alone, from the front and from the side. Does it fit the prompt's words about it, is \
its mesh sound, and do the views agree? It is stylised, and its setting and motion come later.

Answer as {{"feedback": what to change, "valid": true or false}}"""

PLAN = """\
Plan the setting, and supply what the prompt only implies. The stages are:
{catalogue}

Answer as {{"atmosphere": light, time and weather, "terrain": the ground or the room, "ecosystem": what grows or \
stands there, "dynamics": what moves and how, "stage": the name of one stage}}"""

RESOLVE = """\
Turn this plan into the stage's parameters. Settle any conflict, such as snow in summer or thick mist in hard sun.
{plan}
{sheet}

Answer as {{"parameters": {{NAME: value}}}}"""

ANIMATE = """\
The scene is built, to this plan: {plan}
Choose one to three of these motions, and set their parameters by the prompt's wording of speed and strength.
{sheets}

Only if none of them gives a motion that the prompt needs, add a bpy script for Blender {version} that runs after \
them. The subject and the ground have obj["role"] set to those words. {fluids}

Answer as {{"motions": [{{"recipe": its name, "parameters": {{NAME: value}}}}], "script": the Python or null}}"""

MOTION_CRITIC = """\
The picture shows evenly spaced frames of the clip, in order, as a quick preview. The measurements come from every \
frame of the simulation itself, so trust them over the picture. Is the motion there, as strong as the prompt words it, \
and physically sensible, with any change of light that it asks for?

Answer as {"feedback": what to change, "valid": true or false}"""

AGAIN = """\
Your last answer was: {answer}
What came of it: {feedback}
Change what that calls for, and keep the rest."""
