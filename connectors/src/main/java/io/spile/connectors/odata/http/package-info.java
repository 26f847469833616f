/** HTTP as an SAP Gateway needs it: logon, cookies, retries, and errors in SAP's words. It knows no entity. */
@NullMarked
package io.spile.connectors.odata.http;

import org.jspecify.annotations.NullMarked;
