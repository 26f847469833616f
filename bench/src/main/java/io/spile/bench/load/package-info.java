/** What reading tables costs the database under SAP. */
@NullMarked
package io.spile.bench.load;

import org.jspecify.annotations.NullMarked;
