/** OData and ODP over OData in SQL: the functions, the HTTP secrets, and the delta tokens in the user's database. */
@NullMarked
package io.spile.sql.odata;

import org.jspecify.annotations.NullMarked;
