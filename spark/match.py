"""Matches many trip files on Apache Spark, with one task for each.

    spark-submit match.py CURBSIDE_CLI NETWORK OUTPUT_FOLDER TRIPS... [-- FLAGS...]

The program and the network are shipped with the job. The trips and the output
folder must be at the same paths on every worker, as on a shared file system.
FLAGS go to `curbside-cli match`.
"""

import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext, SparkFiles

words = sys.argv[1:] + ["--"]
(program, network, folder, *trips), flags = words[: words.index("--")], words[words.index("--") + 1 : -1]
program, network, folder = (Path(path).resolve() for path in (program, network, folder))
outputs = {folder / f"{Path(path).name}.matched.csv": Path(path).resolve() for path in trips}
if not trips or len(outputs) < len(trips):
    sys.exit("Name at least one trip file, and no two with the same name: each output is named after its input.")


def match(paths):
    # Curbside writes a file whole or not at all, so a task that Spark runs twice does no harm.
    output, trip_file = paths
    command = [SparkFiles.get(program.name), "match", "--nodes", SparkFiles.get(network.name), trip_file, "-o", output]
    run = subprocess.run([*command, "--threads", cores, *flags], stderr=subprocess.PIPE, text=True)
    if run.returncode != 0:
        raise RuntimeError(run.stderr)  # which fails the task, and so the job
    return run.stderr


with SparkContext(appName="Curbside") as spark:
    cores = spark.getConf().get("spark.task.cpus", "1")
    spark.addFile(str(program))
    spark.addFile(str(network))
    folder.mkdir(parents=True, exist_ok=True)
    print(*spark.parallelize(outputs.items(), len(outputs)).map(match).collect(), sep="\n")
