"""Runs ONNX models. Standard input lists {"Path", "Input", "Boards"}, and the outputs of each are printed as JSON."""

import json
import sys

import numpy as np
import onnxruntime

options = onnxruntime.SessionOptions()
options.intra_op_num_threads, options.log_severity_level = 1, 3
results = []
for job in json.load(sys.stdin):
    session = onnxruntime.InferenceSession(job["Path"], options, providers=["CPUExecutionProvider"])
    names = ["move_values"] if job["Input"] == "board" else ["value", "output"]
    outputs = session.run(names, {job["Input"]: np.array(job["Boards"], dtype=np.int64)})
    results.append(np.column_stack(outputs).view(np.uint32).tolist())  # as bits, since JSON has no infinity
json.dump(results, sys.stdout)
