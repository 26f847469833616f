/** SSH tunnels. Only the classes from {@link io.spile.sql.tunnel.Tunnel} on use SSHD, which so loads only when needed. */
@NullMarked
package io.spile.sql.tunnel;

import org.jspecify.annotations.NullMarked;
