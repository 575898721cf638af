"""The extension, and what is handed to it. Nothing here imports bpy."""
