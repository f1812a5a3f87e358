def quickhit_rules(*levels, name="test", **keys):
    """TOML for a rule set whose levels are (length, prompts, seconds, points)."""
    keys = {"name": name, "game": "quickhit", "alphabet": "asdfjkl"} | keys
    lines = [f"{key} = {str(value).lower() if isinstance(value, bool) else repr(value)}" for key, value in keys.items()]
    for length, prompts, seconds, points in levels or [(3, 2, 10, 1)]:
        lines += [
            "[[levels]]",
            f"length = {length}",
            f"prompts = {prompts}",
            f"seconds = {seconds}",
            f"points = {points}",
        ]
    return "\n".join(lines) + "\n"
