"""Running work units on a Dask cluster. It needs the extra `hardshot[cluster]`."""
