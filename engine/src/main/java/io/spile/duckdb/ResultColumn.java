package io.spile.duckdb;

/** @param type in SQL */
public record ResultColumn(String name, String type) {}
