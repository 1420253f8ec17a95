"""A batch's destination, written without a cluster."""

from functools import cache

from esglean import describe_model, load_metrics, load_model
from esglean.analysis import analysed
from esglean.batch.parts import Part, State, write_record, write_state
from esglean.batch.places import Place
from esglean.batch.store import Store
from esglean.batch.tables.records import Analysed, Maker, Origin
from esglean.batch.tables.writing import open_writer, tables_of
from esglean.progress import silent
from esglean.reading.files import read_file

_loaded = cache(load_model)


@cache
def maker_of(model="lexical"):
    return Maker.of(describe_model(model).folder, load_metrics())


def results_of(path, year=None, model="lexical", mode="balanced"):
    results = []
    for read in read_file(path):
        given = read.report, read.languages
        done = analysed(*given, _loaded(model), mode, load_metrics(), silent, year=year)
        results.append(Analysed(*given, *done, year))
    return results


def rows_of(path, company=None, year=None, sector=None, *, model="lexical", url=None, vectors=True):
    """The tables of one file."""
    origin = Origin(url or str(path), company, year, sector)
    return tables_of(origin, results_of(path, year, model), maker_of(model), vectors)


def write_part(destination, number, files, replaces=()):
    store, name, sizes = Store(Place.of(destination)), f"part-{number:06}-00000000", {}
    for table in dict.fromkeys(table for rows in files for table in rows):
        store.fs.makedirs(store.path(table), exist_ok=True)
        with store.fs.open(store.path(f"{table}/{name}.parquet"), "wb") as stream:
            with open_writer(stream, table) as writer:
                for rows in (one for one in files if table in one):
                    writer.write_table(rows[table])
            sizes[table] = stream.tell()
    write_record(store, Part(name, len(files), sizes, list(replaces)), [])
    return name


def write_output(destination, *parts, finished=True):
    """Each part is a list of what `rows_of` gives."""
    for number, files in enumerate(parts, start=1):
        write_part(destination, number, files)
    write_state(Store(Place.of(destination)), State([], finished))
    return destination
