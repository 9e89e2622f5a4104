<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.winnow</groupId>
    <artifactId>winnow</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>winnow-api-docs</artifactId>
  <description>The OpenAPI documents and the page that shows them. Their generator is test code, and is not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>org.webjars</groupId>
      <artifactId>swagger-ui</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-controller</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-minion</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.swagger.core.v3</groupId>
      <artifactId>swagger-jaxrs2-jakarta</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
