# Put the lobby's map beside this file as world/, and its plugins in plugins/.
settings:
  allow-end: false
