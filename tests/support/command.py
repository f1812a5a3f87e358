import asyncio
import os
import subprocess
import sys


async def run(*command, env=None, cwd=None, check=False, input=None):
    done = await asyncio.to_thread(
        subprocess.run,
        [*map(str, command)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        cwd=cwd,
        input=input,
        timeout=170,
    )
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


async def quickhit(*arguments, **options):
    return await run(sys.executable, "-m", "quickhit", *arguments, **options)
