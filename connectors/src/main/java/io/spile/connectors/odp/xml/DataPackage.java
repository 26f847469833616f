package io.spile.connectors.odp.xml;

/**
 * The parameter E_XML of one call.
 *
 * @param deflated whether it is raw DEFLATE, as in the format ODQ_G
 */
@SuppressWarnings("ArrayRecordComponent") // Packages are large, and never compared.
public record DataPackage(byte[] xml, boolean deflated) {}
