"""The GM's table and the player view. `turnorder_apps.table` opens them on a data folder."""
