<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spile</groupId>
    <artifactId>spile-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spile-spi</artifactId>
  <description>What a connector is. It knows neither SAP nor DuckDB</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <maven.compiler.testRelease>25</maven.compiler.testRelease>
  </properties>
</project>
