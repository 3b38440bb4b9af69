These are notes, and no module.
