// The AMD GPUs. `go generate ./targetparser` turns this into Go;
// docs/defs.md says how to add a GPU, a product, a feature or a column.

include "tblgo/Processors.td"
include "tblgo/SearchableTable.td"
include "tblgo/Tables.td"

include "gpu.td"
include "resources.td"
include "features.td"
include "generations.td"
include "r600.td"
include "amdgcn.td"
include "generics.td"
include "table.td"
include "product.td"
include "products.td"
