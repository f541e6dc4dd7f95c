"""Runs a student's code as an unprivileged user. It gets inputs, and never an expected value.

This is a script for a fresh interpreter, so nothing of the key is in its memory.
"""

import json
import os
import resource
import sys
from typing import Any

import numpy as np

NOBODY = 65534
_LIMITS = {
    resource.RLIMIT_AS: 400 * 2**20,
    resource.RLIMIT_FSIZE: 2**20,
    resource.RLIMIT_NPROC: 0,  # so that nothing outlives this process
    resource.RLIMIT_CORE: 0,
}


def main() -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in (0, 1, 2):  # what the code prints must not pass for a reply
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    for limit, most in _LIMITS.items():
        resource.setrlimit(limit, (most, most))
    names: dict[str, Any] = {"__name__": "answers"}
    print("{}", file=replies, flush=True)
    for request in map(json.loads, requests):
        try:
            if "code" in request:
                exec(compile(request["code"], "answers.py", "exec"), names)
                reply = json.dumps({"value": callable(names.get(sys.argv[1]))})
            else:
                arguments = [np.array(a) if isinstance(a, list) else a for a in request["call"]]
                value = np.asarray(names[sys.argv[1]](*arguments)).tolist()
                reply = json.dumps({"value": value}, default=repr)
        except BaseException as error:
            reply = json.dumps({"error": f"{error!r:.200}"})
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
