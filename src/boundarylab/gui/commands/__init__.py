"""The menus. Every command of the window has an entry in one."""
