"""Declares no local JDK."""

def local_java_repository(**_kwargs):
    pass
