<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spile</groupId>
    <artifactId>spile-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spile-bench</artifactId>
  <description>The benchmarks. Maven only checks them; bench/run builds them against the installed Spile</description>

  <dependencies>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-load</artifactId>
    </dependency>
    <dependency>
      <groupId>io.spile</groupId>
      <artifactId>spile-testing</artifactId>
    </dependency>
  </dependencies>
</project>
