def correlate() -> None:
    raise NotImplementedError
