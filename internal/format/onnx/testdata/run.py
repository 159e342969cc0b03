"""Runs an ONNX model on the boards on standard input, and prints its results as JSON."""

import json
import sys

import numpy as np
import onnxruntime

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])
value, output = session.run(["value", "output"], {"tiles": np.array(json.load(sys.stdin), dtype=np.int64)})
metadata = session.get_modelmeta().custom_metadata_map
json.dump({"value": value.tolist(), "output": output.tolist(), "rules": json.loads(metadata["rules"])}, sys.stdout)
