"""Marks for the tests that not every machine can run."""

import os
import shutil
import sys

import pytest

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
like_gradescope = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs to be root")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, shell or terminal")
