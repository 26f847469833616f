/** What a service's {@code $metadata} says, in one form for OData v2 and v4. */
@NullMarked
package io.spile.connectors.odata.model;

import org.jspecify.annotations.NullMarked;
