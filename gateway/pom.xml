<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spile</groupId>
    <artifactId>spile-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spile-gateway</artifactId>
  <description>The HTTP service between Sesam and SAP HANA</description>

  <dependencies>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-connectors</artifactId>
    </dependency>
    <!-- The JDK's own server refuses the | that Sesam's pipes have in their paths. -->
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <version>12.1.15</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-demo</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
