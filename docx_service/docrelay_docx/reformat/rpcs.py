from docrelay_runtime.rpc_handlers import Rpc

RPCS: list[Rpc] = []
